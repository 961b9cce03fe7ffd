# Makes this folder a workspace of its own, with its own lockfile.
packages: []
