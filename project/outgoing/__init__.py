"""The one way in which this server makes an HTTP request."""
