package org.legacyfmt.q;

import org.legacyfmt.q.storage.ReadContext;
import org.legacyfmt.q.storage.StatementDomains;

/** What all tables of one statement read with. */
record Snapshot(ReadContext context, StatementDomains domains, boolean listsAsJson) {}
