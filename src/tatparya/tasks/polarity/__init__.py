"""The reading of praise and blame that sentiment, sarcasm and aspects share."""
