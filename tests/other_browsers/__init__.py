"""WebKit and Firefox, at a phone's width. `tests/browser` tests much more, in Chromium."""
