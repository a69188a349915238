"""The wizard. It shows what the engine returns and computes nothing."""
