"""Builds the optional native engines.

TILEMAX_REQUIRE_NATIVE=1 makes a failed build an error, and TILEMAX_PURE=1 leaves them out.
"""

import os
import sysconfig
from glob import glob

from setuptools import Extension, setup

NATIVE = "src/tilemax/search/engines/native"
# Free-threaded CPython has no limited API.
limited = not sysconfig.get_config_var("Py_GIL_DISABLED")
kernel = Extension(
    "tilemax.search.engines._native",
    sources=sorted(glob(f"{NATIVE}/*.c")),
    depends=sorted(glob(f"{NATIVE}/*.h")),
    define_macros=[("Py_LIMITED_API", "0x030A0000")] if limited else [],
    extra_compile_args=["-std=c11", "-O2", "-g0", "-fvisibility=hidden"],
    py_limited_api=limited,
    optional=os.environ.get("TILEMAX_REQUIRE_NATIVE") != "1",
)

if os.environ.get("TILEMAX_PURE") == "1":
    setup()
else:
    setup(
        ext_modules=[kernel],
        options={"bdist_wheel": {"py_limited_api": "cp310"}} if limited else {},
    )
