"""Runs a program at a lower level of processor than this one has."""

import os
import shutil
import unittest

OLD = ["qemu-x86_64", "-cpu", "Nehalem", "-U", "OPENBLAS_CORETYPE"]  # That setting describes the real processor.
needs_qemu = unittest.skipUnless(shutil.which(OLD[0]), "skipped: qemu-user is absent")


def capped(level):
    return {**os.environ, "KERNTAB_CPU": level}


def best_position():
    """In `cpu::best`, by what the kernel says of this processor."""
    with open("/proc/cpuinfo") as info:
        flags = set(info.read().split())
    return 0 if {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"} <= flags else 1 if {"avx2", "fma", "bmi2"} <= flags else 2
