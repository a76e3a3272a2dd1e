"""Players made of code. They get what a person gets, and answer with the same inputs."""
