"""The pocket edition: this same app, run by Pyodide in a browser's service worker.

`building` writes the site. `worker/` takes requests in and stores the database, and `gateway`
passes them to the WSGI app under `settings`. No other package imports this one.
"""
