/** Checked, read-only access to files. */
package org.legacyfmt.core.io;
