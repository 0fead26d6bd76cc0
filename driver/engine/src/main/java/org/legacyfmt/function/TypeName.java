package org.legacyfmt.function;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.error.QueryException;
import org.legacyfmt.error.Spelling;
import org.legacyfmt.error.SqlState;
import org.legacyfmt.expression.Casts;
import org.legacyfmt.expression.CommonTypes;
import org.legacyfmt.expression.Constant;
import org.legacyfmt.expression.Decimals;
import org.legacyfmt.expression.Expression;

/** The target of a CAST as it was typed. Where it gives no precision, the value keeps all its digits. */
public final class TypeName {
    private static final Pattern ARRAY = Pattern.compile("(.+?) ?(\\[\\d*]|\\barray)");
    private static final Pattern SIZES = Pattern.compile(" ?\\((\\d{1,9})(?: , (\\d{1,9}))?\\)");
    private static final Pattern INTERVAL_UNITS =
            Pattern.compile("interval ((?:(?:year|day|hour|minute) to )?(?:year|month|day|hour|minute|second))");
    private static final ImmutableMap<String, DataType> TYPES = named(ImmutableMap.<String, DataType>builder()
            .put("boolean,bool,bit", DataType.BOOLEAN)
            .put("tinyint,int1", DataType.TINYINT)
            .put("smallint,int2,short", DataType.SMALLINT)
            .put("integer,int,int4", DataType.INTEGER)
            .put("bigint,int8,long,oid", DataType.BIGINT)
            .put("real,float4", DataType.REAL)
            .put("double,double precision,float,float8", DataType.DOUBLE)
            .put("decimal,numeric,dec", Arithmetic.ANY_DECIMAL)
            .put(
                    "varchar,character varying,char varying,text,string,nvarchar,longvarchar,wvarchar,clob,name",
                    DataType.VARCHAR)
            .put("char,character,nchar,national character,wchar", DataType.fixedChar(1))
            .put("bpchar", DataType.fixedChar(0))
            .put("varbinary,binary,binary varying,longvarbinary,blob,bytea", DataType.VARBINARY)
            .put("json,jsonb", DataType.JSON)
            .put("uuid,guid", DataType.UUID)
            .put("date", DataType.DATE)
            .put("time,time without time zone", DataType.time(DataType.NANO_SCALE))
            .put("timestamp,datetime,timestamp without time zone", DataType.timestamp(DataType.NANO_SCALE))
            .put(
                    "timestamptz,timestamp with time zone,timestamp with local time zone",
                    DataType.timestampTz(DataType.NANO_SCALE))
            .put("interval", DataType.INTERVAL)
            .buildOrThrow());

    private static final ImmutableSet<String> UNSUPPORTED = ImmutableSet.copyOf(Splitter.on(',')
            .split("timetz,time with time zone,money,inet,cidr,macaddr,xml,varbit,bit varying,point,line,lseg,box,path,"
                    + "polygon,circle,tsvector,tsquery,jsonpath,regclass,regtype,int4range,int8range,numrange,daterange,"
                    + "tsrange,tstzrange"));
    private static final int REAL_BITS = 24;

    private final String text;

    /** From its tokens in lower case, with spaces between them. */
    public TypeName(String text) {
        this.text = text;
    }

    /** The same type under the first of its names, so that {@code int} and {@code integer} make equal casts. */
    public String canonical() {
        Matcher array = ARRAY.matcher(text);
        if (array.matches()) {
            return new TypeName(array.group(1)).canonical() + " array";
        }
        if (!intervalUnits().isEmpty() || isJsonb() || text.startsWith("sql_")) {
            // These names say more than their type.
            return text;
        }
        Matcher sizes = SIZES.matcher(text);
        DataType base = TYPES.get(plainName());
        return TYPES.entrySet().stream()
                .filter(type -> type.getValue().equals(base))
                .map(Map.Entry::getKey)
                .findFirst()
                .map(name -> sizes.find() ? name + sizes.group() : name)
                .orElse(text);
    }

    public Expression cast(Expression given) {
        Expression value = Intervals.qualified(given, intervalUnits());
        DataType target = typeFor(value.type());
        Expression read = takesOwnDigits(value, target) ? ownDigits((Constant) value, target) : value;
        return finish(Casts.cast(onClock(read, target), typeFor(read.type())));
    }

    /** Whether the type depends on the constant, as that of {@code '1.50'::numeric} does. */
    private boolean takesOwnDigits(Expression value, DataType target) {
        Kind kind = target.kind();
        if (CommonTypes.isTextConstant(value)) {
            return kind == Kind.ARRAY
                    || kind == Kind.INTERVAL
                    || (kind.isScaled() && !SIZES.matcher(text).find());
        }
        return value instanceof Constant constant
                && constant.value() instanceof Double number
                && Double.isFinite(number)
                && target.equals(Decimals.UNCONSTRAINED);
    }

    private static Expression ownDigits(Constant value, DataType target) {
        return CommonTypes.readAs(Casts.cast(value, DataType.VARCHAR), target);
    }

    /** An interval becomes a TIME by going round the clock from midnight. */
    private static Expression onClock(Expression value, DataType target) {
        Kind kind = value.type().kind();
        return target.kind() == Kind.TIME && (kind == Kind.DURATION || kind == Kind.INTERVAL)
                ? Arithmetic.add(new Constant(Duration.ZERO, DataType.time(0)), value)
                : value;
    }

    /** Does what the name asks for beyond its type. */
    private Expression finish(Expression value) {
        return isJsonb() ? Jsonb.normalise(value) : Intervals.restrict(value, intervalUnits());
    }

    private boolean isJsonb() {
        return text.equals("jsonb");
    }

    public Expression tryCast(Expression value) {
        DataType target = typeFor(value.type());
        return value.type().kind() == Kind.NULL
                ? new Constant(null, target)
                : finish(Casts.tryCast(onClock(Intervals.qualified(value, intervalUnits()), target), target));
    }

    private DataType typeFor(DataType source) {
        Matcher array = ARRAY.matcher(text);
        if (array.matches()) {
            DataType element = source.kind() == Kind.ARRAY ? source.element() : source;
            // As in PostgreSQL, one pair of brackets stands for any number of dimensions.
            TypeName inner = element.kind() == Kind.ARRAY
                            && !ARRAY.matcher(array.group(1)).matches()
                    ? this
                    : new TypeName(array.group(1));
            return DataType.array(inner.typeFor(element));
        }
        Matcher sizes = SIZES.matcher(text);
        String name = plainName();
        DataType base = TYPES.get(intervalUnits().isEmpty() ? name : "interval");
        if (UNSUPPORTED.contains(name)) {
            throw new QueryException(SqlState.NOT_SUPPORTED, "The type " + name + " is not supported");
        }
        if (base == null) {
            throw new QueryException(
                    SqlState.INVALID_QUERY,
                    "Type \"" + name + "\" not found" + Spelling.suggestion(name, TYPES.keySet()));
        }
        DataType type = sizes.find()
                ? sized(
                        base,
                        Integer.parseInt(sizes.group(1)),
                        sizes.group(2) == null ? 0 : Integer.parseInt(sizes.group(2)))
                : unsized(base, source);
        if (base.kind() == Kind.INTERVAL) {
            type = interval(
                    source, sizes.find(0) && sizes.end() == text.length() ? Integer.parseInt(sizes.group(1)) : -1);
        }
        return type.kind().isText() && type.kind() != Kind.JSON ? type.withCollation(source.collation()) : type;
    }

    private String plainName() {
        return SIZES.matcher(text).replaceAll("").replaceFirst("^sql_(type_)?", "");
    }

    private String intervalUnits() {
        Matcher units = INTERVAL_UNITS.matcher(plainName());
        return units.matches() ? Ascii.toUpperCase(units.group(1).replace(" to ", " ")) : "";
    }

    /** A duration stays one, and text under DAY TO SECOND becomes one. The scale is -1 if none is named. */
    private DataType interval(DataType source, int scale) {
        require(scale <= DataType.NANO_SCALE);
        String units = intervalUnits();
        if (source.kind() == Kind.DURATION || source.kind() == Kind.TIME) {
            int digits = scale >= 0 && (units.isEmpty() || units.endsWith("SECOND")) ? scale : source.scale();
            return source.countsHours() ? DataType.hours(digits) : DataType.temporal(Kind.DURATION, digits);
        }
        return units.equals("DAY SECOND") && source.kind().isText() ? DataType.DURATION : DataType.INTERVAL;
    }

    private DataType sized(DataType base, int precision, int scale) {
        Kind kind = base.kind();
        if (kind == Kind.DECIMAL) {
            require(precision >= Math.max(1, scale) && precision <= Constant.MAX_DIGITS);
            return DataType.decimal(precision, scale);
        }
        if (kind.isScaled()) {
            require(precision <= DataType.NANO_SCALE);
            return DataType.temporal(kind, precision);
        }
        if (kind == Kind.DOUBLE && precision <= REAL_BITS) {
            return DataType.REAL;
        }
        if (kind == Kind.CHAR || kind == Kind.VARCHAR) {
            require(precision > 0);
            return kind == Kind.CHAR ? DataType.fixedChar(precision) : DataType.varchar(precision);
        }
        return base;
    }

    private DataType unsized(DataType base, DataType source) {
        Kind from = source.kind();
        Kind to = base.kind();
        if (to == Kind.DECIMAL) {
            return from.isExactNumber() ? CommonTypes.asDecimal(source) : base;
        }

        if (to.isScaled() && from != Kind.DECIMAL && (from.isScaled() || from == Kind.DATE)) {
            return DataType.temporal(to, source.scale());
        }
        // CHAR is one character, but bpchar and JDBC's SQL_CHAR are of any length.
        return to == Kind.CHAR && (base.precision() == 0 || text.startsWith("sql_")) ? DataType.VARCHAR : base;
    }

    private void require(boolean isValid) {
        if (!isValid) {
            throw new QueryException(
                    SqlState.INVALID_QUERY, "The size in " + Ascii.toUpperCase(text) + " is out of range");
        }
    }

    private static ImmutableMap<String, DataType> named(Map<String, DataType> byNames) {
        ImmutableMap.Builder<String, DataType> types = ImmutableMap.builder();
        byNames.forEach((names, type) -> Splitter.on(',').split(names).forEach(name -> types.put(name, type)));
        return types.buildOrThrow();
    }
}
