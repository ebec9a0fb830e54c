"""Works the line builder's pages as a browser without scripts would."""

from html.parser import HTMLParser

from django.urls import reverse

from tests.table import text


class Form(HTMLParser):
    """The fields and buttons of the page's last form: the drawer's, if that is open."""

    def __init__(self, html):
        super().__init__()
        self.fields, self.buttons, self._is_inside = {}, set(), False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form" and (attrs.get("id") in ("draft", "line-drawer")):
            self.fields, self.buttons = {}, set()
        elif tag == "button" and "disabled" not in attrs:
            self.buttons.add(attrs.get("value"))
        elif tag == "input" and (
            attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs
        ):
            self.fields[attrs["name"]] = attrs.get("value", "on")


class Page:
    def __init__(self, table, name, **query):
        self.client, self.address = table.client, reverse(name, args=[table.id], query=query)
        self.reload()

    def reload(self):
        self.response = self.client.get(self.address)
        return self

    def tap(self, button, typed=None, **fields):
        form = Form(self.response.content.decode())
        assert button in form.buttons, (form.buttons, self.text)
        fields = form.fields | fields | {"do": button} | ({} if typed is None else {"typed": typed})
        self.response = self.client.post(self.address, fields)
        is_builder_tap = self.response.status_code == 302 and button not in ("save", "forget")
        return self.reload() if is_builder_tap else self

    def taps(self, *buttons):
        """A button that starts with "=" stands for typing the rest, and sending it."""
        for button in buttons:
            self.tap(*(("type", button[1:]) if button.startswith("=") else (button,)))
            assert self.response.status_code == 200, self.text
        return self

    def save(self, **fields):
        assert self.tap("save", **fields).response.status_code == 302, self.text
        return self

    @property
    def text(self):
        return text(self.response)
