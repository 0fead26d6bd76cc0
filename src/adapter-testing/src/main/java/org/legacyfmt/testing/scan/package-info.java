/** What the tests of every adapter share. */
package org.legacyfmt.testing.scan;
