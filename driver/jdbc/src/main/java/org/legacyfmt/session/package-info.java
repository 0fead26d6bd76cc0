/** From a path and options to named tables and running queries, without JDBC. {@link Session} is the way in. */
package org.legacyfmt.session;
