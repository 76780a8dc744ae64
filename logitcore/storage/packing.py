"""Bytes as text that can stand in an address: zlib, then base64url without padding."""

import base64
import zlib


def packed(content: bytes, level: int) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, level)).decode().rstrip("=")


def unpacked(text: str, most: int) -> bytes:
    """Stops one byte past `most`, so that a small bomb cannot fill the memory. A ValueError if it is damaged."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "==="), most + 1)
    except zlib.error as error:
        raise ValueError from error
    if len(content) <= most and not unpacker.eof:
        raise ValueError
    return content
