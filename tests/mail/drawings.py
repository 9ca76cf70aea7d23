"""Pictures as phones and paint programs save them."""

import struct
import zlib
from io import BytesIO

import pillow_heif
from PIL import ExifTags, Image

RED, BLUE = (220, 0, 0), (0, 0, 220)
CAMERA = "Ada's own phone"


def saved(image, format, **options):
    image.save(out := BytesIO(), format, **options)
    return out.getvalue()


def sketch(size=(400, 300)):
    """Red on the left and blue on the right."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def photo(format="JPEG", size=(1600, 1200)):
    """Taken upright, and stored on its side: it should be shown with the red at the top. It says where it was taken."""
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, CAMERA
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N", ExifTags.GPS.GPSLatitude: (48.0, 51.0, 0.0)}
    quick = {"enc_params": {"preset": "ultrafast"}} if format == "HEIF" else {}
    return saved(sketch(size), format, exif=exif.tobytes(), **quick)


def mime(frames=3, size=(480, 240)):
    first, *rest = (Image.new("RGB", size, (RED, BLUE)[number % 2]) for number in range(frames))
    return saved(first, "GIF", save_all=True, append_images=rest, duration=250, comment=CAMERA.encode())


def claiming(width, height):
    """A small PNG whose header says that it is this large."""
    raw = saved(sketch(), "PNG")
    head = b"IHDR" + struct.pack(">II", width, height) + raw[24:29]
    return raw[:12] + head + struct.pack(">I", zlib.crc32(head)) + raw[33:]


def colour(image, x, y):
    """The name of the colour at this share of the width and the height."""
    red, green, blue = image.convert("RGB").getpixel((int(image.width * x), int(image.height * y)))
    return "white" if green > 240 else "red" if red > blue + 100 else "blue" if blue > red + 100 else "grey"
