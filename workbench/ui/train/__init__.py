"""The Train workspace: make models and judge them."""
