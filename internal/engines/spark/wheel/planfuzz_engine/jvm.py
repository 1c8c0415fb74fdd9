"""Spares Spark's JVM work on which no answer depends. A Spark that lacks these private interfaces is only slower."""

from __future__ import annotations

import contextlib
import glob
import os
from typing import Any

import pyspark
from py4j.protocol import Py4JError

from .catalog import each

# A class or a resource is sought in one jar after another, and there are some 280.
BUSY_JARS = ["spark-catalyst_", "spark-sql_", "spark-core_", "scala-library-", "spark-sql-api_", "spark-unsafe_"]

# Janino tries each prefix of each dotted name in generated code as a class, and each miss goes through all the jars.
MISSES = """
public class Misses extends ClassLoader {
    private final java.util.Map missing = new java.util.concurrent.ConcurrentHashMap();

    public Misses(ClassLoader parent) { super(parent); }

    protected Class loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassNotFoundException miss = (ClassNotFoundException) missing.get(name);
        if (miss != null) throw miss;
        try {
            return getParent().loadClass(name);
        } catch (ClassNotFoundException e) {
            if (missing.size() > 10000) missing.clear();
            missing.put(name, e);
            throw e;
        }
    }

    public static void install() {
        Thread thread = Thread.currentThread();
        thread.setContextClassLoader(new Misses(thread.getContextClassLoader()));
    }
}
"""


def busy_jars() -> str:
    """Returns the start of the class path."""
    home = os.environ.get("SPARK_HOME") or os.path.dirname(pyspark.__file__)
    jars = os.path.join(glob.escape(home), "jars")
    return os.pathsep.join(jar for name in BUSY_JARS for jar in glob.glob(os.path.join(jars, f"{name}*.jar")))


def remember_missing_classes(gateway: Any) -> None:
    """It must come before the context, whose threads inherit the class loader."""
    with contextlib.suppress(Py4JError, TypeError):
        compiler = gateway.jvm.org.codehaus.janino.SimpleCompiler()
        compiler.cook(MISSES)
        misses = compiler.getClassLoader().loadClass("Misses")
        misses.getMethod("install", None).invoke(None, None)


def keep_no_history(session: Any) -> None:
    context = session.sparkContext._jsc.sc()
    context.setCallSite("planfuzz")  # else each RDD walks the stack
    with contextlib.suppress(Py4JError):
        session._jsparkSession.sharedState()  # it adds the listener for SQL
        for listener in list(each(context.listenerBus().listeners())):
            if listener.getClass().getName().endswith("AppStatusListener"):
                context.removeSparkListener(listener)
