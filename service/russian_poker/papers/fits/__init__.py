"""What `fit` found: a ruleset file for people and the service, or JSON for programs."""
