/** Numbers distinct keys densely, for groupings and joins. */
package org.legacyfmt.exec.key;
