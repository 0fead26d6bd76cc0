/** How batches move between operators and threads, and who cleans up. */
package org.legacyfmt.exec.flow;
