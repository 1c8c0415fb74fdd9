"""Starts a local Spark that is quick on tiny tables and listens on loopback only."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession

from planfuzz_bridge.protocol import Failure

from . import jvm

LEAST_JAVA = 17

# Where queries run otherwise than in a stock Spark shell. Code generation and adaptive execution stay
# on: they cost little, and only generated code trusts a wrong claim that a value is never NULL.
PRESETS = {
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.session.timeZone": "UTC",
}

PLUMBING = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.memory": "1g",
    "spark.driver.maxResultSize": "256m",
    "spark.log.level": "OFF",
    "spark.sql.catalogImplementation": "in-memory",
    "spark.sql.datetime.java8API.enabled": "true",  # the older classes skip days of 1582
    # No UI, and none of the history that is kept for it.
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.ui.retainedJobs": "10",
    "spark.ui.retainedStages": "10",
    "spark.ui.retainedTasks": "10",
    "spark.sql.ui.retainedExecutions": "10",
    "spark.sql.ui.explainMode": "simple",
    # Every sort and aggregate zeroes a page, which is tens of megabytes by default.
    "spark.buffer.pageSize": "256k",
    "spark.sql.codegen.aggregate.fastHashMap.capacityBit": "10",
    # Queries on one database share much generated code, unless the number of the stage is in it.
    "spark.sql.codegen.cache.maxEntries": "2000",
    "spark.sql.codegen.useIdInClassName": "false",
    "spark.broadcast.compress": "false",
    "spark.shuffle.compress": "false",
    "spark.shuffle.checksum.enabled": "false",
    "spark.locality.wait": "0",
    # Hadoop starts a chmod process for each file and folder that it makes.
    "spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version": "2",
    "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    # It gives each session a class loader that asks the driver for every generated class.
    "spark.sql.artifact.isolation.enabled": "false",
}


def check_java() -> None:
    advice = f"install Java {LEAST_JAVA}, as by: sudo apt-get install openjdk-{LEAST_JAVA}-jre-headless"
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(os.path.join(home, "bin", "java") if home else "java")
    if java is None and home:
        raise Failure("broken", f"JAVA_HOME={home} holds no bin/java; run: unset JAVA_HOME, or {advice}")
    if java is None:
        raise Failure("broken", f"Spark needs Java, and there is none on PATH; {advice}")
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    version = re.search(r'version "(\d+)', banner)
    if version is None or int(version[1]) < LEAST_JAVA:
        raise Failure("broken", f"{java} is too old for Spark, or does not run; {advice}")


def start() -> Any:
    check_java()
    here = os.getcwd()
    root = os.path.dirname(here)
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", SPARK_LOCAL_DIRS=root, PYSPARK_PYTHON=sys.executable)
    for remote in ("SPARK_REMOTE", "SPARK_CONNECT_MODE_ENABLED", "SPARK_API_MODE", "PYSPARK_GATEWAY_PORT"):
        os.environ.pop(remote, None)
    options = [
        "-XX:TieredStopAtLevel=1",  # the optimizing compiler would take a core for minutes
        "-XX:ReservedCodeCacheSize=256m",
        "-XX:+UseSerialGC",
        "-Xmn256m",
        "-XX:MaxJavaStackTraceDepth=64",  # Spark's stacks are deep, and only their tops are reported
        "-XX:+IgnoreUnrecognizedVMOptions",  # only Linux has the next
        "-XX:+UseTransparentHugePages",  # Spark runs through more code and data than small pages cover
        # From less, each growth starts a full collection.
        "-Xms512m",
        "-XX:MetaspaceSize=256m",
        "-XX:-UsePerfData",
        "-Duser.timezone=UTC",
        f'"-Djava.io.tmpdir={root}"',
    ]
    own = {
        "spark.driver.extraJavaOptions": " ".join(options),
        "spark.sql.warehouse.dir": os.path.join(here, "spark-warehouse"),
        "spark.driver.extraClassPath": jvm.busy_jars(),
    }
    settings = PRESETS | PLUMBING | own
    SparkContext._ensure_initialized(conf=SparkConf().setAll(list(settings.items())))
    jvm.remember_missing_classes(SparkContext._gateway)
    session = SparkSession.builder.config(map=settings).getOrCreate()
    jvm.keep_no_history(session)
    return session
