package org.legacyfmt.q.log;

import org.legacyfmt.q.storage.ReadContext;

/**
 * What all log tables of one statement read with.
 *
 * @param ofFolder whether a folder was opened, rather than one log
 */
record LogSnapshot(ReadContext context, boolean ofFolder, boolean listsAsJson) {}
