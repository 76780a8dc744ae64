"""Bytes as text that can stand in an address: zlib, then base64url without padding."""

import base64
import io
import zlib

from logitcore import budget

STEP = 8 * budget.MB


def packed(content: bytes, level: int) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, level), padded=False).decode()


def unpacked(text: str, most: int) -> bytes:
    """Stops one byte past `most`, so that a small bomb cannot fill the memory. A ValueError if it is damaged."""
    unpacker, content, lease = zlib.decompressobj(), io.BytesIO(), None
    rest = base64.urlsafe_b64decode(text)
    while not unpacker.eof and (done := content.tell()) <= most:
        lease = budget.reserve(done + STEP if done else 0, in_place_of=lease)
        try:
            if not content.write(unpacker.decompress(rest, min(STEP, most + 1 - done))) and not unpacker.eof:
                raise ValueError
        except zlib.error as error:
            raise ValueError from error
        rest = unpacker.unconsumed_tail
    return content.getvalue()
