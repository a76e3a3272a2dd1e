"""The headless client: it predicts, interpolates, and turns rings into effects."""
