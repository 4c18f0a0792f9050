"""Django's stock admin over the same data, to be compared with. It is no part of the product."""
