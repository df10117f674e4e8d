"""A house's rules in plain sentences, to post at the table or send to a test lab."""
