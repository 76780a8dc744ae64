"""Running `to_csv.py` within an allowance of memory."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Any

from logitcore.data import limits, memory
from logitcore.errors import InputError
from logitcore.interruption import with_checkpoints

INTERPRETER = 9 * 2**19  # what the script takes before it reads anything

_SCRIPT = Path(__file__).with_name("to_csv.py")
_MOST_SECONDS = 60


def converted(content: bytes, allowance: int, refusal: str, **request: Any) -> tuple[dict[str, Any], bytes]:
    """What the script says about the file, and its CSV. Neither making that nor reading it needs over `allowance`."""
    output = min(allowance // 6, limits.FILE_BYTES)
    room = allowance - INTERPRETER - 2 * len(content)  # one copy is on its way to the script, and the script has one
    request |= {"size": len(content), "output": output, "memory": room}
    if (printed := _printed(json.dumps(request).encode() + b"\n" + content)) is None:
        raise InputError(refusal)
    about, _, text = printed.partition(b"\n")
    if memory.for_text(text) + 20 * len(about) > allowance:
        raise InputError(refusal)
    return json.loads(about), text


def _printed(given: bytes) -> bytes | None:
    """None if the script fails or takes too long. It is killed as soon as nobody is waiting for it."""
    command = [sys.executable, "-P", str(_SCRIPT)]
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"}
    with (
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env) as script,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange = pool.submit(script.communicate, given)
        try:
            for _ in with_checkpoints(range(_MOST_SECONDS * 10)):
                if wait([exchange], timeout=0.1).done:
                    return None if script.returncode else exchange.result()[0]
        finally:
            script.kill()
    return None
