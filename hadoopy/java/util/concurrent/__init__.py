"""`java.util.concurrent`: what drivers use to time jobs and to run them side by side."""

from hadoopy.java.exports import lazy_exports

__all__, __getattr__ = lazy_exports(
    __name__,
    {
        ".tasks": """Callable CountDownLatch ExecutionException ExecutorService Executors Future FutureTask
            ThreadLocalRandom TimeUnit TimeoutException""",
        "..properties": "ConcurrentHashMap ConcurrentMap",
    },
)
