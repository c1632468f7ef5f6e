"""Sort texts into classes: from examples, from the classes' names, or by themes found in them."""
