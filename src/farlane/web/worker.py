"""Slow odds and exports run in a process of their own, so that play never waits for them."""

import multiprocessing
import signal
import traceback
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar, cast

from farlane.errors import Refusal
from farlane.unfinished_files import clear_temporary_folders
from farlane.world.draft import Progress

T = TypeVar("T")

_HEARTBEAT_SECONDS = 0.1


def in_worker(progress: Progress, work: Callable[..., T], *arguments: Any) -> T:
    """``work(*arguments, progress)``. If ``progress`` raises, the work is stopped."""
    (result,) = each_from_worker(progress, _once, work, *arguments)
    return cast(T, result)


def _once(work: Callable[..., T], *arguments: Any) -> Iterator[T]:
    yield work(*arguments)


def each_from_worker(
    progress: Progress, work: Callable[..., Iterable[T]], *arguments: Any
) -> Iterator[T]:
    """As ``in_worker``, for work that gives its results one by one."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_serve, args=(theirs, work, arguments), daemon=True)
    process.start()
    theirs.close()
    latest = (0, 1)
    try:
        while True:
            progress(*latest)
            kind, news = ours.recv() if ours.poll(_HEARTBEAT_SECONDS) else ("progress", latest)
            if kind == "refused":
                raise Refusal(news)
            if kind == "fault":
                raise RuntimeError(news)
            if kind == "done":
                return
            if kind == "result":
                yield cast(T, news)
            else:
                latest = news
    except EOFError:
        raise Refusal(
            "The work was stopped, perhaps for want of memory. Close other programs and try again."
        ) from None
    finally:
        process.kill()
        process.join()
        ours.close()
        clear_temporary_folders()  # those of work that was stopped


def _serve(pipe: Any, work: Callable[..., Iterable[object]], arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the app, which then stops this
    try:
        for result in work(*arguments, lambda *share: pipe.send(("progress", share))):
            pipe.send(("result", result))
        pipe.send(("done", None))
    except Refusal as refusal:
        pipe.send(("refused", str(refusal)))
    except Exception:
        pipe.send(("fault", traceback.format_exc()))
