zone          = "eu-de-1"
legacy_key_id = "crn:v1:bluemix:public:kms:eu-de:a/0123456789abcdef0123456789abcdef:3f2b8c1e-7a4d-4e6b-9c05-1d2e3f4a5b6c:key:9d1c5e7a-2b3f-4c8d-a6e0-7f8a9b0c1d2e"
