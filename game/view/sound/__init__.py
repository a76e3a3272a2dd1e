"""Sound: made from `recipes`, chosen by `cues`, placed by `hearing` and played by `speaker`."""
