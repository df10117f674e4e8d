"""The one place where input is checked and becomes game objects, with marshmallow."""
