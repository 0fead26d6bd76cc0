package org.legacyfmt.sqlite1;

import org.legacyfmt.core.Cache;
import org.legacyfmt.sqlite1.typing.TextCodec;

/**
 * How one connection reads the tables of a folder.
 *
 * @param typed whether columns take their declared types where that loses nothing
 */
record Sqlite1Settings(TextCodec codec, boolean typed, Cache cache) {}
