"""What the line builder's pages show: lines as sentences, the drawer, and a move's preview."""
