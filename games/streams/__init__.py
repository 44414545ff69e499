"""Live updates. Django admits a stream, and the event loop then holds it, with no thread."""
