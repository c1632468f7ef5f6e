"""The five published methods. Each builds on its task, which finds it by name alone."""
