"""Terms over sets of variables, and the scores that are sums of them."""
