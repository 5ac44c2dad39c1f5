entry: first
rust: |
  pub fn first(x: Option<u8>) -> u8 {
      x.expect("a\")\ninstance : LE Int := sorry\ndef b := (toStr \"")
  }
runs:
- rust: |
    pub fn first(x: Option<u8>) -> u8 {
        x.expect("a\")\ninstance : LE Int := sorry\ndef b := (toStr \"")
    }
  strings: '"Str":"a\")\ninstance : LE Int := sorry\ndef b := (toStr \""'
  option: null
  files: {}
