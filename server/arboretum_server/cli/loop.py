"""Running a server's main task until a signal stops it."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

_logger = logging.getLogger(__name__)


def until_signalled(server: Coroutine[Any, Any, None]) -> None:
    async def main() -> None:
        task = asyncio.ensure_future(server)

        def stop() -> None:
            # A second signal would cut the graceful stop short, and a worker often gets two.
            if not task.cancelling():
                _logger.info("Stopping.")
                task.cancel()

        with suppress(NotImplementedError):
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop)
        with suppress(asyncio.CancelledError):
            await task

    # A move makes many short-lived objects and hardly any cycles, so collect less often.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    if sys.platform == "win32":
        asyncio.run(main())
    else:
        import uvloop

        uvloop.run(main())
