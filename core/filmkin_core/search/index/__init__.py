"""What the search keeps of a library: its titles, its people, and the words used about each film."""
