"""Facts into whole sentences, in the reader's language."""
