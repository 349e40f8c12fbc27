"""The simulated year: an association's clubs do all that they can, in an order drawn from one seed."""
