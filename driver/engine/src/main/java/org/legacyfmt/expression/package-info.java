/** Typed scalar expressions, and their evaluation a batch at a time. */
package org.legacyfmt.expression;
