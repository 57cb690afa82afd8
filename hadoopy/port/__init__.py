"""`hadoopy port`: Java source in, Python modules out. Nothing here is imported by a program that is already Python."""
