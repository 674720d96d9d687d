use std::collections::BTreeMap;

use simworld_core::*;

use crate::tiny::*;

#[test]
fn the_encoding_is_pinned() {
    let value = (
        0x0102u16,
        -2i32,
        true,
        "é",
        Some(7usize),
        Sabotage::FailInSystem,
        Digested::from(9u8),
    );
    let expected: [&[u8]; 7] = [
        &[2, 1],
        &[254, 255, 255, 255],
        &[1],
        &[2, 0, 0, 0, 0, 0, 0, 0, 0xc3, 0xa9],
        &[1, 7, 0, 0, 0, 0, 0, 0, 0],
        &[2, 0, 0, 0],
        &[9],
    ];
    assert_eq!(bytes_of(&value), expected.concat());
}

#[test]
fn a_command_is_encoded_by_its_id_and_not_by_its_place() {
    let mut bytes = Vec::new();
    Order::from(Pull { plant: 5 }).encode(&mut bytes).unwrap();
    assert_eq!(bytes, [3, 0, 5, 0, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn bytes_that_are_no_command_are_an_error() {
    let error = Order::decode(&[99, 0]).unwrap_err();
    assert_eq!(error.to_string(), "no command has the type id 99");
    for bytes in [&[][..], &[10], &[10, 0], &[10, 0, 1, 1]] {
        assert!(Order::decode(bytes).is_err(), "{bytes:?}");
    }
}

#[test]
fn the_digest_is_xxh3_of_the_encoding_at_any_length() {
    for length in [0, 3, 1021, 1022, 1023, 9000] {
        let value: Vec<u32> = (0..length).collect();
        assert_eq!(
            codec::digest(&value),
            Ok(xxhash_rust::xxh3::xxh3_64(&bytes_of(&value)))
        );
    }
}

#[test]
fn a_float_is_refused_however_deep_it_lies() {
    let deep = Digested::from(BTreeMap::from([(
        1u8,
        vec![Some((1u8, Ok::<_, ()>(0.5f32)))],
    )]));
    let errors = [
        codec::encode(&1.5f64, &mut Vec::new()).unwrap_err(),
        codec::encode(&deep, &mut Vec::new()).unwrap_err(),
        codec::digest(&deep).unwrap_err(),
    ];
    for error in errors {
        assert!(
            error
                .to_string()
                .starts_with("a float cannot be part of the world"),
            "{error}"
        );
    }
}
