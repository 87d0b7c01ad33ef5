-- A hidden value is stored as *** and a fingerprint, such as ***#3f. This is the value with *** alone.
create or replace macro without_fingerprints(value) as
    regexp_replace(value, '\*\*\*#[0-9a-f]+', '***', 'g');

-- Whether an option's value changed. Format 1 kept no fingerprints, so what it hid is not known to differ.
create or replace macro values_differ(one, other) as
    one is distinct from other
    and (one = without_fingerprints(other) or other = without_fingerprints(one)) is not true;
