"""Call signs for bots. The roster adds a number to one that is already in use."""

BOT_NAMES = (
    "Brisket", "Cinder", "Dowel", "Flint", "Gasket", "Halyard", "Jinx", "Kelp",
    "Latch", "Mothball", "Nettle", "Ochre", "Pumice", "Quill", "Rivet", "Sprocket",
    "Tallow", "Umber", "Vesper", "Wicket", "Yarrow", "Zinc", "Burr", "Clinker",
)  # fmt: skip
