/** Joins by hashing, in memory or partition by partition, and ASOF joins. */
package org.legacyfmt.exec.join;
