"""Running `to_csv.py` within an allowance of memory."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from logitcore.data import limits, memory
from logitcore.errors import InputError

INTERPRETER = 9 * 2**19  # what the script takes before it reads anything

_SCRIPT = Path(__file__).with_name("to_csv.py")


def converted(content: bytes, allowance: int, refusal: str, **request: Any) -> tuple[dict[str, Any], bytes]:
    """What the script says about the file, and its CSV. Neither making that nor reading it needs over `allowance`."""
    output = min(allowance // 6, limits.FILE_BYTES)
    room = allowance - INTERPRETER - 2 * len(content)  # one copy is on its way to the script, and the script has one
    request |= {"size": len(content), "output": output, "memory": room}
    try:
        printed = subprocess.run(
            [sys.executable, "-P", _SCRIPT],
            input=json.dumps(request).encode() + b"\n" + content,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"},
            check=True,
            timeout=60,
        ).stdout
    except subprocess.SubprocessError:
        raise InputError(refusal) from None
    about, _, text = printed.partition(b"\n")
    if memory.for_text(text) + 20 * len(about) > allowance:
        raise InputError(refusal)
    return json.loads(about), text
