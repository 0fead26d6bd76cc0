/** Writes q databases for tests and benchmarks. Start at {@link org.legacyfmt.testing.q.QWriter}. */
package org.legacyfmt.testing.q;
