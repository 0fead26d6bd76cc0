/** Functions of numbers. */
package org.legacyfmt.function.math;
