"""The Django project and its one app. The modules here are the ground for its packages."""
