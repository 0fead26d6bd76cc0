/** The scan contract: what a table holds, what a scan asks for, and the pieces in which it is read. */
package org.legacyfmt.core.scan;
