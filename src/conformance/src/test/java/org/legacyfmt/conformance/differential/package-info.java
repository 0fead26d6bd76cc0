/** Asks generated queries of the driver and of an engine that we did not write, and compares the answers. */
package org.legacyfmt.conformance.differential;
