"""Pictures, as phones send them."""

import re
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image


def picture(colour="red", size=(60, 40), kind="JPEG", **options):
    return saved(Image.new("RGB", size, colour), kind, **options)


def saved(image, kind="JPEG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def sideways(size=(120, 80)):
    """Upright, it is tall, with red above blue. It says where it was taken."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Our kitchen"}
    return saved(image, exif=exif, comment="Our kitchen", xmp=b"<x>Our kitchen</x>")


def assert_upright_and_bare(content):
    image = Image.open(BytesIO(content))
    assert image.format == "JPEG"
    assert image.height > image.width
    red, _, blue = image.getpixel((image.width // 2, 5))
    assert red > 200 > blue
    assert not image.getexif()
    assert b"kitchen" not in content


def send(table, content):
    return table.client.post(f"{table.url}photos/", {"photo": SimpleUploadedFile("a.jpg", content)})


def shown(table, page="resume/"):
    """The addresses of the photos on a page."""
    return re.findall(r'<img src="([^"]*/photos/[^"]*)"', table.get(page).content.decode())
