"""What Quash and Quicky share beyond the engine: house rules, and base classes that run them."""
