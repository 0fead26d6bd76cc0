package org.legacyfmt.testing.q;

import java.nio.charset.Charset;
import java.util.function.Function;

/** How one table is written. */
record WriterSettings(
        Generation generation, Compression compression, Charset charset, Function<String, SymbolFile> domains) {}
